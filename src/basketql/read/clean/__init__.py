"""Stages that tidy, label and filter the lines."""
