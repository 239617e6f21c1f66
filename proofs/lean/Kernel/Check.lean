import Kernel.Cone
import Kernel.Formulas
import Std.Data.HashSet
/-!
The checker. A certificate cuts the space of scores by hyperplanes until the formulas are linear on each part. The
checker cuts each part further by the domain and by the link's conditions. A linear inequality holds on a cone if it
holds at the generators, so only those need a look. Nothing here has to be trusted: `Soundness.lean` says what an
accepted certificate proves.
-/
namespace Lovasz.Kernel
variable {d n : Nat} {α : Type}

def allSome : List (Option α) → Option (List α)
  | [] => some []
  | none :: _ => none
  | some a :: rest => (allSome rest).map (a :: ·)

/-! ## A formula on a cone -/

/-- Guesses the order of forms from their values at one point inside the cone. -/
def sortOn (G : List Vec) (form : α → Vec) (l : List α) : List α :=
  let centre := addAll G
  l.mergeSort fun a b => dot (form b) centre ≤ dot (form a) centre

def topOn (G : List Vec) (count : Nat) (hs : List Vec) : Option Vec :=
  let sorted := sortOn G id hs
  if (sorted.take count).all fun h => (sorted.drop count).all (dominates G h) then some (addAll (sorted.take count))
  else none

def greedyForm (f : Subset d → Rat) (x : Fin d → Vec) (S : Subset d) : List (Fin d) → Vec
  | [] => []
  | i :: rest => add (scale (minus (f (S.insert i)) (f S)) (x i)) (greedyForm f x (S.insert i) rest)

def marginOn (G : List Vec) (y : Label d) (i : Fin d) : Option Vec :=
  let h := add [1] (scale (if y i then -1 else 1) (unit (i + 1)))
  if dominates G h [] then some h else if dominates G [] h then some [] else none

def hingeOn (G : List Vec) (f : Subset d → Rat) (y : Label d) : Option Vec :=
  (allSome ((List.finRange d).map (marginOn G y))).bind fun margins =>
    let x (i : Fin d) := margins.getD i []
    let order := sortOn G x (List.finRange d)
    if order.Pairwise fun i j => dominates G (x i) (x j) then some (greedyForm f x .empty order) else none

def clipOn (G : List Vec) (i : Fin d) : Option Vec :=
  let h := unit (i + 1)
  if dominates G h [1] then some [1] else if dominates G [-1] h then some [-1]
  else if dominates G [1] h && dominates G h [-1] then some h else none

def absOn (G : List Vec) (h : Vec) : Option Vec :=
  if dominates G h [] then some h else if dominates G [] h then some (scale (-1) h) else none

def magnitudeOn (d : Nat) (G : List Vec) : Nat → Option Vec
  | 0 => some [1]
  | j + 1 => (allSome ((List.finRange d).map fun i => (clipOn G i).bind (absOn G))).bind fun sizes =>
    (topOn G (j + 1) sizes).bind fun more => (topOn G j sizes).map (sub more)

/-- Forms that were worked out once for a whole leaf, since a link's conditions ask for them again and again. -/
structure Known where
  clips : List (Option Vec) := []
  magnitudes : List (Option Vec) := []

def Known.on (d : Nat) (G : List Vec) : Known :=
  ⟨(List.finRange d).map (clipOn G), (List.range (d + 2)).map (magnitudeOn d G)⟩

/-- The linear form that the expression equals on the cone of `G`, if each of its choices is settled there. -/
def Expr.formOn (G : List Vec) (known : Known) : Expr d → Option Vec
  | .const q => some [q]
  | .score i => some (unit (i + 1))
  | .clipped i => known.clips.getD i none <|> clipOn G i
  | .magnitude j => known.magnitudes.getD j none <|> magnitudeOn d G j
  | .scale q e => if q = 0 then some [] else (e.formOn G known).map (Kernel.scale q)
  | .sum terms => (allSome (terms.map (·.formOn G known))).map addAll
  | .top count terms => (allSome (terms.map (·.formOn G known))).bind (topOn G count)
  | .hinge f y => hingeOn G (f y) y
  | .named _ e => e.formOn G known

/-! ## Conditions and links on a cone -/

/-- The part of a cone where some forms are positive. -/
structure Piece where
  generators : List Vec
  positive : List Vec
  known : Known := {}
  /-- The forms that have cut it, which only make the next cut quicker. -/
  walls : List Vec := [[1]]

def Piece.ofCone (G : List Vec) : Piece := { generators := G, positive := [[1]] }

/-- Runs `next` on the part of `X` where `h ≥ 0`, or `h > 0`, and passes at once if that is empty. So a cell that is
only a wall counts, and one that a strict inequality empties does not. -/
def Piece.assume (X : Piece) (h : Vec) (strict : Bool) (next : Piece → Bool) : Bool :=
  let positive := if strict then h :: X.positive else X.positive
  if strict && dominates X.generators [] h then true
  else if dominates X.generators h [] then next { X with positive }
  else
    let G := cutAlong X.walls X.generators h
    positive.any (dominates G []) || next ⟨G, positive, X.known, h :: X.walls⟩

/-- Runs `yes` where all the conditions may hold, and `no` where one may fail. -/
def Piece.cases (yes no : Piece → Bool) : List (Inequality d) → Piece → Bool
  | [], X => yes X
  | c :: rest, X =>
    match c.left.formOn X.generators X.known, c.right.formOn X.generators X.known with
    | some l, some r => X.assume (sub l r) c.strict (cases yes no rest) && X.assume (sub r l) (!c.strict) no
    | _, _ => cases yes no rest X && no X

/-- Each prediction of `v` has the sign of the score, and a clipped magnitude at least that of each abstention. -/
def keeps (v : Report d) : List (Inequality d) := (List.finRange d).flatMap fun i =>
  match v i with
  | none => []
  | some s => atLeast (.signed s (.score i)) (.const 0) ::
    ((List.finRange d).filter (v · = none)).map fun j => atLeast (.signed s (.clipped i)) (Expr.clipped j).abs

/-- The same link, with a rule for each report in place of `keep`. -/
def Link.expand : Link d → Link d
  | .keep count => anyMatch <| ((reports d).filter fun v => Subset.size (fun i => (v i).isSome) = min count d).map
    fun v => (keeps v, report (spell v))
  | .branch conditions yes no => .branch conditions yes.expand no.expand
  | .either first second => .either first.expand second.expand
  | .named _ link => link.expand
  | link => link

/-- Runs `test` for each report that the link may allow, on a piece that holds the scores where it does. -/
def Link.forEach (test : String → Piece → Bool) : Link d → Piece → Bool
  | .nothing, _ => true
  | .report name, X => test name X
  | .keep _, _ => false
  | .branch conditions yes no, X => X.cases (yes.forEach test) (no.forEach test) conditions
  | .either first second, X => first.forEach test X && second.forEach test X
  | .named _ link, X => link.forEach test X

/-- Runs `otherwise` wherever the link may allow no report that is `wanted`. -/
def Link.offers (wanted : String → Bool) : Link d → (otherwise : Piece → Bool) → Piece → Bool
  | .nothing, otherwise, X | .keep _, otherwise, X => otherwise X
  | .report name, otherwise, X => wanted name || otherwise X
  | .branch conditions yes no, otherwise, X =>
    X.cases (yes.offers wanted otherwise) (no.offers wanted otherwise) conditions
  | .either first second, otherwise, X => first.offers wanted (second.offers wanted otherwise) X
  | .named _ link, otherwise, X => link.offers wanted otherwise X

inductive Tree where
  | leaf
  | cut (h : Vec) (nonnegative negative : Tree)

def Tree.all (test : Piece → Bool) : Tree → Piece → Bool
  | leaf, X => test X
  | cut h nonnegative negative, X =>
    X.assume h false (nonnegative.all test) && X.assume (scale (-1) h) true (negative.all test)

/-! ## A bound -/

structure Multipliers where
  /-- Positions in the list of comparison scores, each with its α. -/
  scores : List (Nat × Rat) := []
  /-- A β for each inequality of the system. -/
  given : List Rat := []

/-- A report, at a score with these surrogate losses. It has multipliers for each system, and in that for each rival.
Or it has one set of `shared` multipliers for all of those. -/
structure Obligation where
  report : String
  losses : Vec
  multipliers : List (List Multipliers)
  shared : Option Multipliers

/-- If `factor` is given, each report of the target loses that multiple of what some comparison score does. -/
structure BoundProof (d : Nat) where
  scores : List (Fin d → Rat)
  factor : Option Rat
  obligations : List Obligation
  tree : Tree

def Surrogate.lossForms (P : Surrogate d n) (G : List Vec) : Option (List Vec) :=
  allSome ((List.finRange n).map fun y => (P.loss y).formOn G {})

def Piece.satisfies (X : Piece) (conditions : List (Inequality d)) : Bool :=
  X.cases (fun _ => true) (fun _ => false) conditions

/-- The surrogate's losses at a score, if that is in the domain. -/
def Surrogate.lossesAt (P : Surrogate d n) (w : Fin d → Rat) : Option Vec :=
  if (Piece.ofCone [generator w]).satisfies P.domain then
    (P.lossForms [generator w]).map (·.map (dot · (generator w)))
  else none

/-- At each label, `demand + Σ β·g ≤ Σ α·(losses − compared)`, with `Σ α ≤ c`. -/
def Multipliers.valid (m : Multipliers) (c : Rat) (compared : Array Vec) (losses : Vec) (system : List (Fin n → Rat))
    (demand : Fin n → Rat) : Bool :=
  m.scores.all (fun a => a.1 < compared.size ∧ 0 ≤ a.2) && total m.scores (·.2) ≤ c && m.given.all (0 ≤ ·) &&
    (List.finRange n).all fun y =>
      plus (demand y) (total (m.given.zip system) fun b => times b.1 (b.2 y))
        ≤ total m.scores fun a => times a.2 (minus (losses.getD y 0) ((compared.getD a.1 []).getD y 0))

def Obligation.valid (o : Obligation) (P : Problem d n) (c δ : Rat) (factor : Option Rat) (compared : Array Vec) :
    Bool :=
  P.target.all fun row => row.name != o.report || match factor, o.shared with
    | some κ, some m => m.valid (c - κ) compared o.losses [] fun y =>
      minus (minus (row.loss y) (times κ (o.losses.getD y 0))) δ
    | _, _ => P.given.zipIdx.all fun (system, s) => P.target.zipIdx.all fun (rival, r) =>
      ((o.multipliers.getD s []).getD r {}).valid c compared o.losses system fun y =>
        minus (minus (row.loss y) (rival.loss y)) δ

def Problem.embeds (P : Problem d n) (compared : List Vec) (κ : Rat) : Bool :=
  0 ≤ κ && P.target.all fun row => compared.any fun z => (List.finRange n).all fun y =>
    row.loss y = times κ (z.getD y 0)

/-- No loss falls along a ray, and the losses at each point are `met`. -/
def generatorMet (met : Vec → Bool) (forms : List Vec) (g : Vec) : Bool :=
  let t := dot [1] g
  if t = 0 then forms.all (0 ≤ dot · g) else 0 < t && met (forms.map (times t⁻¹ <| dot · g))

/-- `forms` are the losses on the whole leaf, if they are settled there. -/
def Surrogate.pieceMet (P : Surrogate d n) (forms : Option (List Vec)) (met : Vec → Bool) (X : Piece) : Bool :=
  (forms <|> P.lossForms X.generators).any fun forms => X.generators.all (generatorMet met forms)

def Surrogate.onDomain (P : Surrogate d n) (test : Piece → Bool) (X : Piece) : Bool :=
  X.cases test (fun _ => true) P.domain

def Problem.leafMet (P : Problem d n) (link : Link d) (met : String × Vec → Bool) (leaf : Piece) : Bool :=
  let X := { leaf with known := .on d leaf.generators }
  let forms := P.lossForms X.generators
  link.offers (fun _ => true) (fun _ => false) X &&
    link.forEach (fun r cell => P.target.any (·.name == r) && P.pieceMet forms (fun z => met (r, z)) cell) X

def checkBound (P : Problem d n) (c δ : Rat) (proof : BoundProof d) : Bool :=
  let met := Std.HashSet.ofList (proof.obligations.map fun o => (o.report, o.losses))
  0 ≤ c && (allSome (proof.scores.map P.lossesAt)).any (fun compared =>
    let table := compared.toArray
    proof.factor.all (P.embeds compared) && proof.obligations.all (·.valid P c δ proof.factor table)) &&
  proof.tree.all (P.onDomain (P.leafMet P.link.expand met.contains)) (.ofCone (wholeSpace d))

/-! ## A bound is about something

A certificate names no score and no distribution for this, so the kernel looks for them. The searches are not proved
right: what they find is tested. -/

def expectation (p g : Fin n → Rat) : Rat := total (List.finRange n) fun y => times (p y) (g y)
def isDistribution (p : Fin n → Rat) : Bool := (List.finRange n).all (0 ≤ p ·) && total (List.finRange n) p = 1
def Problem.admits (P : Problem d n) (p : Fin n → Rat) : Bool := P.given.any (·.all (0 ≤ expectation p ·))

/-- Solves `Σ p = 1` and `g·p − s_g = 0` for each `g` of the system, with no `p` and no slack `s_g` negative. -/
def guessDistribution (system : List (Fin n → Rat)) : Option (Fin n → Rat) :=
  let labels := (List.finRange n).map fun y => 1 :: system.map (· y)
  let slacks := (List.range system.length).map fun i => scale (-1) (unit (i + 1))
  (guessWeights (labels ++ slacks) [1]).map fun weights y => weights.getD y 0

def Problem.hasDistribution (P : Problem d n) : Bool :=
  P.given.any fun system => (guessDistribution system).any fun p => isDistribution p && P.admits p

/-- The part of `X` where `h ≥ 0`, or `h > 0`, unless that is empty. -/
def Piece.part (X : Piece) (h : Vec) (strict : Bool) : Option Piece :=
  if X.assume h strict fun _ => false then none
  else some ⟨cut X.generators h, if strict then h :: X.positive else X.positive, X.known, h :: X.walls⟩

/-- The first answer at a leaf that is not empty. -/
def Tree.findSome? (atLeaf : Piece → Option α) : Tree → Piece → Option α
  | leaf, X => atLeaf X
  | cut h nonnegative negative, X =>
    (X.part h false).bind (nonnegative.findSome? atLeaf)
      <|> (X.part (scale (-1) h) true).bind (negative.findSome? atLeaf)

/-- The sum of the generators, which meets each strict inequality strictly. -/
def centreOf (d : Nat) (G : List Vec) (i : Fin d) : Rat := let sum := addAll G; sum.getD (i + 1) 0 / sum.getD 0 0

/-- Cuts a leaf by the domain, and takes its centre. -/
def Surrogate.guessScore (P : Surrogate d n) (leaf : Piece) : Option (Fin d → Rat) := do
  let X ← P.domain.foldlM (init := leaf) fun X c =>
    match c.left.formOn X.generators X.known, c.right.formOn X.generators X.known with
    | some l, some r => X.part (sub l r) c.strict
    | _, _ => some X
  return centreOf d X.generators

def Surrogate.hasScore (P : Surrogate d n) (tree : Tree) : Bool :=
  let inside (w : Fin d → Rat) := (Piece.ofCone [generator w]).satisfies P.domain
  (tree.findSome? (fun leaf => (P.guessScore leaf).filter inside) (.ofCone (wholeSpace d))).any inside

end Lovasz.Kernel
