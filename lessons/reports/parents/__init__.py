"""One child's report for the family: on a phone, on paper, and as a message."""
