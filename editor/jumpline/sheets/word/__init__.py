"""Writing blocks as a Word file, in Word's own styles, so that an author can restyle it whole."""
