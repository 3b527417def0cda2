"""The drone battle's files, window, and TCP server and client."""
