"""The play screen: the map, and every question that is asked during a scenario."""
