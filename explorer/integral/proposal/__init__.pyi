from .blowup import BlownUpPosterior as BlownUpPosterior
