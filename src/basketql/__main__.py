from basketql.cli.main import main

main()
