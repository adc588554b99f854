"""A lecturer's own steps, in their two stored forms: a lesson's file and a question's link."""
