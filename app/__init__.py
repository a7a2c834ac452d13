"""The server round the rules. Its public interface is HTTP, the command line and its files."""
