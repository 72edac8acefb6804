"""Writing the story: background, rules, victory and briefings."""
