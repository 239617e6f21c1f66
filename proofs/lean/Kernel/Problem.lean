import Lovasz.Definitions
/-!
What the kernel's verdicts mean. A problem is a surrogate, its domain, a target, a link and a condition on the
distribution, with `d` coordinates and `n` labels. Its data are rational. Its scores and distributions range over any
linearly ordered field `K`.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d n : Nat}

/-- A rational as an element of `K`: its numerator over its denominator. -/
def lift (q : Rat) : K := Lean.Grind.Field.NormNum.ofRat q

/-- A piecewise-linear function of the score. -/
inductive Expr (d : Nat) where
  | const (q : Rat)
  | score (i : Fin d)
  | clipped (i : Fin d)
  | magnitude (j : Nat)
  | scale (q : Rat) (e : Expr d)
  | sum (terms : List (Expr d))
  | top (count : Nat) (terms : List (Expr d))
  | hinge (f : Family Rat d) (y : Label d)
  /-- `e`, to be printed as `text`. Only the abbreviations of `Formulas.lean` make these, never a certificate. -/
  | named (text : String) (e : Expr d)

def sumOfLargest (count : Nat) (xs : List K) : K := ∑ x ∈ (xs.mergeSort fun a b => b ≤ a).take count, x

def Expr.value (u : Score K d) : Expr d → K
  | const q => lift q
  | score i => u i
  | clipped i => clip u i
  | magnitude j => Lovasz.magnitude u j
  | scale q e => lift q * e.value u
  | sum terms => ∑ x ∈ terms.map (·.value u), x
  | top count terms => sumOfLargest count (terms.map (·.value u))
  | hinge f y => Lovasz.hinge (fun y S => lift (f y S)) u y
  | named _ e => e.value u

structure Inequality (d : Nat) where
  left : Expr d
  strict : Bool
  right : Expr d

def Inequality.Holds (u : Score K d) (c : Inequality d) : Prop :=
  if c.strict then c.right.value u < c.left.value u else c.right.value u ≤ c.left.value u

def spell (v : Report d) : String :=
  .ofList ((List.finRange d).map fun i => match v i with | some true => '+' | some false => '-' | none => '0')

/-- A link allows a set of reports at each score, which is how every way of breaking a tie is covered. -/
inductive Link (d : Nat) where
  | nothing
  | report (name : String)
  | keep (count : Nat)
  | branch (conditions : List (Inequality d)) (yes no : Link d)
  | either (first second : Link d)
  /-- As for `Expr.named`. -/
  | named (text : String) (link : Link d)

def Link.Allows (u : Score K d) (r : String) : Link d → Prop
  | nothing => False
  | report name => r = name
  | keep count => ∃ σ : SignedOrder d, σ.Sorts (clip u) ∧ r = spell (σ.vertex count)
  | branch conditions yes no =>
    (∀ c ∈ conditions, c.Holds u) ∧ yes.Allows u r ∨ ¬(∀ c ∈ conditions, c.Holds u) ∧ no.Allows u r
  | either first second => first.Allows u r ∨ second.Allows u r
  | named _ link => link.Allows u r

/-- A report of the target, with its loss at each label. -/
structure Row (n : Nat) where
  name : String
  loss : Fin n → Rat

structure Surrogate (d n : Nat) where
  loss : Fin n → Expr d
  domain : List (Inequality d)

structure Problem (d n : Nat) extends Surrogate d n where
  target : List (Row n)
  link : Link d
  /-- A union of systems. Each `g` in a system says that the expectation of `g` is not negative. -/
  given : List (List (Fin n → Rat))

/-- `p` has the probabilities `q`. -/
abbrev HasWeights (p : Distribution K (Fin n)) (q : Fin n → Rat) : Prop :=
  ∀ g, p.expect g = ∑ y ∈ List.finRange n, lift (q y) * g y

def Row.risk (row : Row n) (p : Distribution K (Fin n)) : K := p.expect fun y => lift (row.loss y)
def Surrogate.risk (S : Surrogate d n) (p : Distribution K (Fin n)) (u : Score K d) : K :=
  p.expect fun y => (S.loss y).value u
def Surrogate.InDomain (S : Surrogate d n) (u : Score K d) : Prop := ∀ c ∈ S.domain, c.Holds u

namespace Problem
variable (P : Problem d n)

def Admits (p : Distribution K (Fin n)) : Prop := ∃ system ∈ P.given, ∀ g ∈ system, 0 ≤ p.expect fun y => lift (g y)

/-- Some score is in the domain, and some distribution meets the condition. Without both, a bound would say nothing. -/
def NotVacuous (K : Type) [OrderedField K] : Prop :=
  (∃ u : Score K d, P.InDomain u) ∧ ∃ p : Distribution K (Fin n), P.Admits p

/-- At each score the link allows some report, and only reports of the target. What such a report loses against any
rival is at most `δ` plus `c` times what the score loses against some other score. So its regret is at most `δ` plus `c`
times the score's. -/
def Bound (K : Type) [OrderedField K] (c : Rat) (δ : Rat := 0) : Prop :=
  0 ≤ c ∧ ∀ u : Score K d, P.InDomain u →
    (∃ r, P.link.Allows u r) ∧ (∀ r, P.link.Allows u r → ∃ row ∈ P.target, row.name = r) ∧
    ∀ row ∈ P.target, P.link.Allows u row.name → ∀ p, P.Admits p → ∀ rival ∈ P.target,
      ∃ w, P.InDomain w ∧ row.risk p - rival.risk p ≤ lift δ + lift c * (P.risk p u - P.risk p w)

/-- At some distribution, a report loses `loss` against a rival. The link allows it at scores whose regret is at most
`regret`, or above that by as little as one likes. Elsewhere the link need not even give a report. -/
def Loses (loss regret : K) : Prop :=
  ∃ p : Distribution K (Fin n), P.Admits p ∧ ∃ row ∈ P.target, ∃ rival ∈ P.target, row.risk p - rival.risk p = loss ∧
    ∀ η, 0 < η → ∃ u, P.InDomain u ∧ P.link.Allows u row.name ∧ ∀ w, P.InDomain w → P.risk p u - P.risk p w < regret + η

def NotCalibrated (K : Type) [OrderedField K] : Prop := ∃ loss : K, 0 < loss ∧ P.Loses loss 0
/-- No smaller constant is a bound. -/
def Attains (c : K) : Prop := c = 0 ∨ ∃ regret, 0 < regret ∧ P.Loses (c * regret) regret

/-- There is one score at which each report of the target is wrong: at some distribution it has a positive `loss`
against a rival, and the score has at most some `regret`, with `bad loss regret`. The link plays no part. -/
def EveryReport (bad : K → K → Prop) : Prop :=
  P.target ≠ [] ∧ ∃ u : Score K d, P.InDomain u ∧ ∀ row ∈ P.target, ∃ p, P.Admits p ∧ ∃ rival ∈ P.target, ∃ regret,
    rival.risk p < row.risk p ∧ bad (row.risk p - rival.risk p) regret ∧
      ∀ w, P.InDomain w → P.risk p u - P.risk p w ≤ regret

end Problem
end Lovasz.Kernel
