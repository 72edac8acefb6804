"""The forms that edit the selection, the scenario and its rules, on whichever tab shows them."""
