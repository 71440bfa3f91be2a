from tgbench.cli import main

main()
