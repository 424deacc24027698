import sys

from nqueens_gui.programs import CHILD_FLAG

# In a bundle there is no other Python to start, so the application is its own child process.
if sys.argv[1:2] == [CHILD_FLAG]:
    from nqueens_gui.programs.child import serve

    serve()
else:
    if getattr(sys, "frozen", False):  # a checked program's multiprocessing starts the application again
        from multiprocessing import freeze_support

        freeze_support()
    from nqueens_gui.cli.main import main

    main()
