// The TeX commands that stand for one character.

const table = (pairs: string): ReadonlyMap<string, string> =>
  new Map(
    pairs
      .trim()
      .split(/\s+/)
      .map((pair) => [`\\${pair.slice(0, pair.indexOf(':'))}`, pair.slice(pair.indexOf(':') + 1)]),
  );

export const LETTERS = table(`
  alpha:α beta:β gamma:γ delta:δ epsilon:ϵ varepsilon:ε zeta:ζ eta:η theta:θ kappa:κ lambda:λ mu:μ nu:ν xi:ξ
  pi:π rho:ρ sigma:σ tau:τ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω ell:ℓ`);

export const UPRIGHT = table(`
  Gamma:Γ Delta:Δ Lambda:Λ Pi:Π Sigma:Σ Phi:Φ Omega:Ω infty:∞ top:⊤ bot:⊥ perp:⊥ dots:… ldots:… cdots:⋯
  vdots:⋮ ddots:⋱ #:# %:% _:_`);

export const OPERATORS = table(`
  cdot:⋅ times:× oplus:⊕ otimes:⊗ pm:± circ:∘ land:∧ wedge:∧ lor:∨ vee:∨ neg:¬ lnot:¬ cap:∩ cup:∪ le:≤ leq:≤
  ge:≥ geq:≥ ne:≠ neq:≠ equiv:≡ approx:≈ sim:∼ in:∈ notin:∉ subset:⊂ mid:∣ ll:≪ gg:≫ lll:⋘ ggg:⋙ to:→
  rightarrow:→ gets:← leftarrow:← leftrightarrow:↔ mapsto:↦ Rightarrow:⇒ implies:⟹ iff:⟺ forall:∀ exists:∃
  parallel:∥ |:∥ {:{ }:} lfloor:⌊ rfloor:⌋ lceil:⌈ rceil:⌉ langle:⟨ rangle:⟩ lvert:| rvert:|`);

export const BIG_OPERATORS = table('sum:∑ prod:∏ bigoplus:⨁ bigvee:⋁ bigwedge:⋀');

export const FUNCTIONS = table('deg:deg gcd:gcd ln:ln log:log max:max min:min det:det wt:wt');

export const ACCENTS = table('hat:^ tilde:~ bar:¯ overline:¯');

export const SPACES = new Map([
  ...table(',:0.17em ;:0.28em !:0em quad:1em qquad:2em'),
  ['\\ ', '0.25em'],
  ['~', '0.25em'],
]);

export const BLACKBOARD = table('F:𝔽 N:ℕ Z:ℤ');
