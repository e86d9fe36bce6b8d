"""The Language Server Protocol around `editor`: it only translates and schedules."""
