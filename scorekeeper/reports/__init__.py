"""What is told of games once they are played: a report, and its words."""
