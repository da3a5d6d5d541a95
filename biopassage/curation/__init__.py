"""From suggestions to annotations: the curator's decisions, and the rules that an annotation must meet."""
