# A fault often stops in memcpy or in a sanitizer. This selects the nearest frame of the core's own.
python
import os
frame = gdb.newest_frame() if gdb.selected_thread() else None
while frame:
    source = frame.find_sal().symtab
    path = source.fullname() if source else "/usr/"
    if os.path.exists(path) and not path.startswith("/usr/"):
        frame.select()
        gdb.execute("frame")
        break
    frame = frame.older()
end
