"""Neural taggers, which learn to mark the words of keywords in a text (Koloski et al.)."""
