"""Stories and charts, and the browser component that draws them."""
