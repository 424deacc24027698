from nqueens_gui.cli.main import main

main()
