"""The two-class naive Bayes model of Rusakov & Geiger (2005) and its asymptotics."""
