"""Files that are sent over HTTP: data sets, and traffic logs for a plan."""
