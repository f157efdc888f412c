"""What a child should do next. Every page, table, file and report asks ``day.plan_of``.

``Work`` is what may be asked, and an ``Errand`` an assignment as one pupil stands in it. The
``Record`` holds what the pupil has done, and a ``Map`` where that leaves them on a league's path.
"""
