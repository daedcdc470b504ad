"""What each viewer sees and can choose, as plain data. No front end is known here."""
