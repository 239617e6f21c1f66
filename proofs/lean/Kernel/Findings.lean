import Kernel.Formulas
/-!
Everything that `lovasz-kernel` can print, and what each finding says. The words are those of docs/glossary.md.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d n : Nat} {α : Type}

/-- What a certificate is about, with `n` labels. -/
inductive Subject (d : Nat) : Nat → Type where
  | hinge (f : Family Rat d) : Subject d (labels d).length
  | formulas {n : Nat} (surrogate : Surrogate d n) : Subject d n

def Subject.surrogate : Subject d n → Surrogate d n
  | hinge f => hingeSurrogate f
  | formulas surrogate => surrogate

inductive Target (n : Nat) where
  | abstain | binary | matrix (rows : List (Row n))

def Subject.rows : Subject d n → Target n → List (Row n)
  | _, .matrix rows => rows
  | hinge f, .abstain => abstainTarget f
  | hinge f, .binary => binaryTarget f
  | formulas _, _ => []

/-! ## The set function -/

inductive Property (d : Nat) where
  | polymatroid | modular | flips | permutations | strictlyIncreasing | strictlySubmodular | loop (i : Fin d)

/-- Only a polymatroid counts as modular, so that no weight is negative. -/
def Property.Holds (f : Family Rat d) : Property d → Prop
  | polymatroid => ∀ y, Polymatroid (f y)
  | modular => ∀ y, Polymatroid (f y) ∧ Modular (f y)
  | flips => ∀ y y' S, f y S = f y' S
  | permutations => ∀ π : Fin d → Fin d, (∀ i j, π i = π j → i = j) → ∀ y S, f (y ∘ π) (S ∘ π) = f y S
  | strictlyIncreasing => ∀ y (S : Subset d) i, ¬S i → f y S < f y (S.insert i)
  | strictlySubmodular => ∀ y (S : Subset d) i j, i ≠ j → ¬S i → ¬S j →
    f y ((S.insert i).insert j) + f y S < f y (S.insert i) + f y (S.insert j)
  | loop i => ∀ y (S : Subset d), f y (S.insert i) = f y S

/-! ## Essential reports and regions -/

/-- Exactly `count` things have the property. -/
def HasCount (P : α → Prop) (count : Nat) : Prop := ∃ all : List α, all.Nodup ∧ all.length = count ∧ ∀ a, a ∈ all ↔ P a

/-- Some report has the losses `z`, which therefore stand for its class. For formulas, every score is a report. -/
def Subject.IsClass : Subject d n → (z : Fin n → K) → Prop
  | hinge f, z => ∃ row ∈ abstainTarget f, z = fun y => lift (row.loss y)
  | formulas S, z => ∃ u : Score K d, S.InDomain u ∧ z = fun y => (S.loss y).value u

/-- At some distribution, this class alone is optimal. -/
def Subject.Essential (S : Subject d n) (z : Fin n → K) : Prop :=
  S.IsClass z ∧ ∃ p : Distribution K (Fin n), ∀ other, S.IsClass other → other ≠ z → p.expect z < p.expect other

def affine (a : Fin (d + 1) → K) (u : Score K d) : K := a 0 + ∑ i ∈ List.finRange d, a i.succ * u i
/-- It holds throughout some open box with the centre `u`. -/
def Around (u : Score K d) (P : Score K d → Prop) : Prop := ∃ r, 0 < r ∧ ∀ w, (∀ i, absolute (w i - u i) < r) → P w
/-- `g` is an affine function of the scores that are `inside`, and it is the risk at all of those in some box about one
of them. A convex risk has one such piece for each region. -/
def IsPiece (inside : Score K d → Prop) (risk : Score K d → K) (g : { u // inside u } → K) : Prop :=
  ∃ a, g = (affine a ·.val) ∧ ∃ u, inside u ∧ Around u fun w => inside w → risk w = affine a w
def InCube (u : Score K d) : Prop := ∀ i, absolute (u i) ≤ 1

/-! ## Links -/

def classOf (K : Type) [OrderedField K] (f : Family Rat d) (v : Report d) (y : Fin (labels d).length) : K :=
  lift (abstainLoss f v (labels d)[y])

/-- `e` is essential, and is optimal wherever `r` is. -/
def Carries (K : Type) [OrderedField K] (f : Family Rat d) (e r : Report d) : Prop :=
  (Subject.hinge f).Essential (classOf K f e) ∧ ∀ p, Optimal (classOf K f) p r → Optimal (classOf K f) p e

/-- The fewest signs against `s`, then the most abstentions, then the first in the order `+0-`. -/
def preference (s : Label d) (e : Report d) : List Nat :=
  Subset.size (fun i => e i == some (!s i)) :: Subset.size (fun i => (e i).isSome)
    :: (List.finRange d).map fun i => (e i).elim 1 (if · then 0 else 2)

def Replaces (K : Type) [OrderedField K] (f : Family Rat d) (r : Report d) (s : Label d) (e : Report d) : Prop :=
  let essential := (Subject.hinge f).Essential (classOf K f r)
  essential ∧ e = r ∨ ¬essential ∧ Carries K f e r ∧ ∀ other, Carries K f other r → preference s e ≤ preference s other

def Subject.Tightens (K : Type) [OrderedField K] (link tight : Link d) : Subject d n → Prop
  | hinge f => ∃ replace, (∀ r s, Replaces K f r s (replace r s)) ∧ tight = link.tightened replace
  | formulas _ => False

inductive Verdict where
  | upper (c : Rat) | lower (c : Rat) | notCalibrated | worst (δ c : Rat) | everyLink (c : Rat) | noLink

def Verdict.Holds (K : Type) [OrderedField K] (P : Problem d n) : Verdict → Prop
  | upper c => P.Bound K c ∧ P.NotVacuous K
  | lower c => P.Attains (lift c : K)
  | notCalibrated => P.NotCalibrated K
  | worst δ c => P.Bound K c δ ∧ P.NotVacuous K ∧ (δ = 0 ∨ P.Loses (lift δ : K) 0)
  | everyLink c => c = 0 ∨ P.EveryReport fun loss regret : K => lift c * regret ≤ loss
  | noLink => P.EveryReport fun _ regret : K => regret = 0

/-- The least risk of a target, and all the reports that have it. -/
structure Optimum (n : Nat) where
  target : Target n
  risk : Rat
  reports : List String

def Optimum.Holds (o : Optimum n) (rows : List (Row n)) (p : Fin n → Rat) : Prop :=
  let risk (row : Row n) := ∑ y ∈ List.finRange n, p y * row.loss y
  (∀ row ∈ rows, o.risk ≤ risk row) ∧ o.reports ≠ [] ∧ o.reports = (rows.filter (risk · = o.risk)).map (·.name)

/-! ## Findings -/

inductive Finding (d n : Nat) where
  | classify (answers : List (Property d × Bool))
  | embedding
  | reports (essential : Nat)
  | regions (p : Fin n → Rat) (count : Nat) (inCube : Option Nat)
  | solve (p : Fin n → Rat) (least : Rat) (targets : List (Optimum n))
  | calibrate (target : Target n) (link : LinkName d) (tight : Bool) (given : List (List (Fin n → Rat)))
    (verdicts : List Verdict)

def Finding.Holds (K : Type) [OrderedField K] (S : Subject d n) : Finding d n → Prop
  | classify answers => match S with
    | .hinge f => ∀ answer ∈ answers, answer.1.Holds f ↔ answer.2
    | .formulas _ => False
  | embedding => match S with
    | .hinge f => let F : Family K d := fun y S => lift (f y S)
      (∀ v : Report d, hinge F v.score = abstainLoss F v) ∧ ∀ p, ∃ v : Report d, Optimal (hinge F) p v.score
    | .formulas _ => False
  | reports essential => HasCount (S.Essential (K := K)) essential
  | regions q count inCube => ∃ p : Distribution K (Fin n), HasWeights p q ∧
    HasCount (IsPiece S.surrogate.InDomain (S.surrogate.risk p)) count ∧
      ∀ count ∈ inCube, S.surrogate.domain = [] ∧ HasCount (IsPiece InCube (S.surrogate.risk p)) count
  | solve q least targets => ∃ p : Distribution K (Fin n), HasWeights p q ∧
    (∃ u, S.surrogate.InDomain u ∧ S.surrogate.risk p u = lift least) ∧
      (∀ u, S.surrogate.InDomain u → lift least ≤ S.surrogate.risk p u) ∧ ∀ o ∈ targets, o.Holds (S.rows o.target) q
  | calibrate target name tight given verdicts => ∃ link,
    (if tight then S.Tightens K name.link link else link = name.link) ∧
    ∀ verdict ∈ verdicts, verdict.Holds K ⟨S.surrogate, S.rows target, link, given⟩

end Lovasz.Kernel
