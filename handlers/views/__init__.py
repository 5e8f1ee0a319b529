"""How things are said: cards, lists, timetables, phrases and charts."""
