"""Decision trees and forests, with the engine that they share."""
