import Kernel.Problem
/-!
The words of the certificate format that abbreviate longer expressions and links. `Soundness.lean` shows that those for
the hinge cover the links of `Lovasz/Definitions.lean`. Printed coordinates count from 1.
-/
namespace Lovasz.Kernel
variable {d : Nat}

namespace Expr
def neg (e : Expr d) : Expr d := scale (-1) e
def sub (a b : Expr d) : Expr d := sum [a, b.neg]
def max (terms : List (Expr d)) : Expr d := top 1 terms
def min (terms : List (Expr d)) : Expr d := (max (terms.map neg)).neg
def abs (e : Expr d) : Expr d := max [e, e.neg]
def signed (s : Bool) (e : Expr d) : Expr d := if s then e else e.neg
/-- The largest of the terms for `j = 0`, the second largest for `j = 1`, and so on; 0 past the last. -/
def nth (j : Nat) (terms : List (Expr d)) : Expr d := (top (j + 1) terms).sub (top j terms)
def largest (j : Nat) : Expr d := named s!"s[{j}]" (nth (j - 1) ((List.finRange d).map score))

def weight (j : Nat) : Expr d := (magnitude j).sub (magnitude (j + 1))
def gap (ε : Rat) (j : Nat) : Expr d := sum [weight j, const (if j = 0 then ε else 0), const (if j = d then ε else 0)]
def middle (ε : Rat) (j : Nat) : Expr d :=
  sum [scale (1 / 2) (gap ε j), magnitude (j + 1), const (if j = d then -ε else 0)]
def share (j : Nat) : Expr d := if j = d then sum [weight j, scale (1 / 2) (weight (d - 1))] else weight j
end Expr

def atLeast (left right : Expr d) : Inequality d := ⟨left, false, right⟩
def above (left right : Expr d) : Inequality d := ⟨left, true, right⟩

def labels (d : Nat) : List (Label d) := tuples [true, false] d
def reports (d : Nat) : List (Report d) := tuples [some true, none, some false] d

namespace Link
abbrev Rule (d : Nat) := List (Inequality d) × Link d

def firstMatch (rules : List (Rule d)) : Link d := rules.foldr (fun rule rest => branch rule.1 rule.2 rest) nothing
def anyMatch (rules : List (Rule d)) : Link d :=
  rules.foldr (fun rule rest => either (branch rule.1 rule.2 nothing) rest) nothing

/-- Any `count` coordinates whose `size` is at least that of the others. -/
def largest (count : Nat) (size : Fin d → Expr d) (name : Subset d → String) : Link d :=
  anyMatch <| ((labels d).filter (Subset.size · = count)).map fun S =>
    let (inside, outside) := (List.finRange d).partition S
    (inside.flatMap fun i => outside.map fun j => atLeast (size i) (size j), report (name S))

def top (count : Nat) : Link d := named s!"top:{count}" <|
  largest count .score fun S => ",".intercalate (((List.finRange d).filter S).map fun i => toString (i.val + 1))

def ifWide (ε : Rat) (j : Nat) : Rule d := ([atLeast (.gap ε j) (.const (2 * ε))], keep j)
def ifLargest (figure : Nat → Expr d) (j : Nat) : Rule d :=
  ((List.range (d + 1)).map fun i => atLeast (figure j) (figure i), keep j)

/-- Gap `j` is wide, and the nearest wide gaps on either side, if any, have their middles no nearer to `τ`. Those are
gaps `a - 1` and `b`, and all between are narrow. -/
def ifNearest (ε τ : Rat) (j a b : Nat) : Rule d :=
  let both (i : Nat) : Expr d := .sum [.middle ε i, .middle ε j]
  ((ifWide ε j).1 ++ ((List.range' a (b - a)).filter (· ≠ j)).map (fun i => above (.const (2 * ε)) (.gap ε i))
    ++ (if a = 0 then [] else [atLeast (both (a - 1)) (.const (2 * τ))])
    ++ (if b = d + 1 then [] else [atLeast (.const (2 * τ)) (both b)]), keep j)

/-- Wherever the link keeps signs, give `replace` of that report and of all the signs of the score. -/
def tightened (replace : Report d → Label d → Report d) : Link d → Link d
  | keep count => anyMatch <| (labels d).map fun s =>
    let size (i : Fin d) : Expr d := .signed (s i) (.clipped i)
    ((List.finRange d).map fun i => atLeast (size i) (.const 0),
      largest count size fun kept => spell (replace (fun i => if kept i then some (s i) else none) s))
  | branch conditions yes no => branch conditions (yes.tightened replace) (no.tightened replace)
  | either first second => either (first.tightened replace) (second.tightened replace)
  | link => link
end Link

/-- The hinge's links by name, or any other link as it is written. -/
inductive LinkName (d : Nat) where
  | leastAbstain (ε : Rat) | mostAbstain (ε : Rat) | envelope (ε : Rat) | largestGap (ε : Rat) | largestShare | sign
  | gapNear (ε τ : Rat) | threshold (τ : Rat) | bep (τ : Rat) | written (link : Link d)

open Link in
def LinkName.link : LinkName d → Link d
  | leastAbstain ε => firstMatch ((List.range (d + 1)).reverse.map (ifWide ε))
  | mostAbstain ε => firstMatch ((List.range (d + 1)).map (ifWide ε))
  | envelope ε => anyMatch ((List.range (d + 1)).map (ifWide ε))
  | largestGap ε => anyMatch ((List.range (d + 1)).map (ifLargest (.gap ε)))
  | largestShare => anyMatch ((List.range (d + 1)).map (ifLargest .share))
  | sign => keep d
  | gapNear ε τ => anyMatch <| (List.range (d + 1)).flatMap fun j => (List.range (j + 1)).flatMap fun a =>
    (List.range' (j + 1) (d + 1 - j)).map (ifNearest ε τ j a)
  | threshold τ => anyMatch <| (List.range (d + 1)).map fun j =>
    ([atLeast (.magnitude j) (.const τ), above (.const τ) (.magnitude (j + 1))], keep j)
  | bep τ => branch [above (.magnitude d) (.const τ)] (keep d) (keep 0)
  | written link => link

/-! With the hinge, label number `y` is the `y`-th of `++`, `+-`, `-+`, `--`, and likewise in more coordinates. -/
def hingeSurrogate (f : Family Rat d) : Surrogate d (labels d).length :=
  let all := labels d
  ⟨fun y => .hinge f all[y], []⟩
def hingeRow (v : Report d) (loss : Label d → Rat) : Row (labels d).length :=
  let table := ((labels d).map loss).toArray
  ⟨spell v, fun y => table.getD y 0⟩
def abstainTarget (f : Family Rat d) := (reports d).map fun v => hingeRow v (abstainLoss f v)
def binaryTarget (f : Family Rat d) := (labels d).map fun r => hingeRow r.report (binaryLoss f r)

def hingeProblem (f : Family Rat d) (target : List (Row (labels d).length)) (link : Link d)
    (given : List (List (Fin (labels d).length → Rat)) := [[]]) : Problem d (labels d).length :=
  ⟨hingeSurrogate f, target, link, given⟩

end Lovasz.Kernel
