"""What the Jump and March tabs share."""
