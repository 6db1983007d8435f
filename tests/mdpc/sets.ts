import { findKem } from '../support/kems.ts';
import { BIKE, bikeModel, PAPER, paperModel } from './model.ts';

/** A row for each KEM. `scheme` is its part of the model. */
export const paperSets = Object.values(PAPER).flatMap((parameters) =>
  ['McEliece', 'Niederreiter'].map((kind) => {
    const name = `mdpc${kind}${parameters.r}`;
    const model = paperModel(parameters);
    return { name, kind, kem: findKem(name), model, scheme: model[kind] };
  }),
);

export const hybridSets = paperSets.filter(({ kind }) => kind === 'Niederreiter');

export const bikeSets = Object.entries(BIKE).map(([name, parameters]) => ({
  name,
  kem: findKem(name),
  model: bikeModel(parameters),
}));

export const allSets = [...paperSets, ...bikeSets];

/** A model's parameters, as the C names them. */
export const constantsOf = ({ slope, offset, bonus, passes, id }) => ({
  DECODER_SLOPE: slope,
  DECODER_OFFSET: offset,
  DECODER_BONUS: bonus,
  DECODER_PASSES: passes,
  HYBRID_ID: id,
});
