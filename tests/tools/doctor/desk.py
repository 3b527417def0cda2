from tests.tools.doctor.served_field import Run, ServedField

Desk = ServedField
__all__ = ["Desk", "Run"]
