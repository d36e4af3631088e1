import { memory } from './runtime.js';

export const reasonText = (reason: number): string => memory().getText(memory().module.rp_reason_text(reason));
export const closeText = (reason: number): string => memory().getText(memory().module.rp_close_text(reason));
export const contributionText = (kind: number): string =>
  memory().getText(memory().module.rp_contribution_kind_text(kind));
