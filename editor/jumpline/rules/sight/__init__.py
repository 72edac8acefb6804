"""Line of sight. docs/sight.md states the rule."""
