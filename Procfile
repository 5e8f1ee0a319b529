worker: coursebot run
