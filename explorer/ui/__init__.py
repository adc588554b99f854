"""The Streamlit app: state, widgets and layout. No arithmetic lives here."""
