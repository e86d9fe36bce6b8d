"""Play at a terminal. All that is drawn comes from one seat's view, story and moves."""
