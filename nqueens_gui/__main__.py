import sys

from nqueens_gui.programs.child import CHILD_FLAG, serve

# In a bundle there is no other Python to start, so the application is its own child process.
if sys.argv[1:2] == [CHILD_FLAG]:
    serve()
else:
    from nqueens_gui.cli.main import main

    main()
