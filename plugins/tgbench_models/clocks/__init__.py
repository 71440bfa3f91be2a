"""Wang et al., section 6: a trained net for each template, and two ways to set its speed."""
