"""Classes of students, and who may change what in them. Nothing here draws, or knows of sockets.

school   every class that one teacher keeps in a folder
room     one class: its roster, its round and its results
device   one browser, known by a secret cookie; it holds one student or a pair
plan     what the class is to do, and by which rules
round    a plan under way, with its tables
table    seats and their match; a seat holds a student, a pair, a team or nobody
lessons  each student's answers to the lessons assigned, and the teacher's remarks
work     each student's own screens, and what has been put aside from them
parts    all of that as named pieces of JSON, which the host stores before it shows anything

Start at room.py.
"""
