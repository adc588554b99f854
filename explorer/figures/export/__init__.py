"""Charts that leave the page: for a slide, a paper or a notebook."""
