"""The league's fouls, judged from the scene alone and apart from the code that avoids them."""
