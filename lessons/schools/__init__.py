"""A school’s head: the teachers, every class’s totals, and the record of what a head has done."""
