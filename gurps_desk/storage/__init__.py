"""Reading and writing files: campaigns, libraries and the formats we import."""
