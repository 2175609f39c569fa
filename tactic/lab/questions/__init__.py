"""The questions that take more than so many fights of each variant to answer."""
