"""What the terminal and the web pages both use. It prints nothing and serves nothing."""
