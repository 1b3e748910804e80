"""A lab's variants, inputs and right answers, and the test files that hold them."""
