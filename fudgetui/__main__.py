from fudgetui.cli import main

main(prog_name="fudgetui")
