"""Pure state machines that turn closed contacts into control events."""
