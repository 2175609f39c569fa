"""The screens of the convention demo."""
