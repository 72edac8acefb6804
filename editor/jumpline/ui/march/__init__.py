"""The March tab."""
