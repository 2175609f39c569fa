"""Menus, forms and questions, made of Textual's widgets, for the editors and the lab."""
