{{ select }}
