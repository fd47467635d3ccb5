from gridwright.cli.app import main

main()
