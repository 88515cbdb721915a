"""The editor in the browser. The page holds the work, and asks this package to change and draw it."""
