import Kernel.Arithmetic
/-!
Cones, given by generators. A score `u` is the vector `(1, u)`, so a generator is a point if its first entry is positive
and a ray if that is 0, and a line is two rays. A cone is cut as in Motzkin's double description method: keep the
generators on one side, and add the crossing of each pair from opposite sides. A generator is dropped only after it has
been written as a combination of the others, so no test of adjacency has to be proved right.
-/
namespace Lovasz.Kernel
variable {d : Nat} {α : Type}

/-- A generator or a linear form. Entry 0 is the homogenising one, and missing entries are 0. -/
abbrev Vec := List Rat

def dot : Vec → Vec → Rat
  | a :: h, b :: g => plus (times a b) (dot h g)
  | _, _ => 0
def add : Vec → Vec → Vec
  | a :: h, b :: g => plus a b :: add h g
  | [], g => g
  | h, [] => h
def scale (q : Rat) (h : Vec) : Vec := h.map (times q)
def sub (h g : Vec) : Vec := add h (scale (-1) g)
def addAll (hs : List Vec) : Vec := hs.foldr add []
def unit (i : Nat) : Vec := List.replicate i 0 ++ [1]
def generator (u : Fin d → Rat) : Vec := 1 :: (List.finRange d).map u
def total (l : List α) (g : α → Rat) : Rat := l.foldr (fun a rest => plus (g a) rest) 0

def dominates (G : List Vec) (h h' : Vec) : Bool := G.all fun g => dot h' g ≤ dot h g

def wholeSpace (d : Nat) : List Vec := [1] :: (List.range d).flatMap fun i => [unit (i + 1), scale (-1) (unit (i + 1))]

/-- Each row of a simplex tableau, with the column that is basic in it. -/
abbrev Tableau := Array (Nat × Array Rat)

def Tableau.pivot (rows : Tableau) (r column : Nat) : Tableau :=
  let row := rows[r]!.2.map (times rows[r]!.2[column]!⁻¹)
  rows.mapIdx fun i (basic, other) =>
    let factor := -other[column]!
    if i = r then (column, row) else (basic, if factor = 0 then other else other.zipWith (plus · <| times factor ·) row)

/-- Looks for non-negative weights on `G` that give `g`, by the dual simplex method with Bland's rule. -/
def guessWeights (G : List Vec) (g : Vec) : Option (List Rat) := do
  let m := G.length
  let height := G.foldl (fun most a => max most a.length) g.length
  let mut rows : Tableau := (Array.range height).map fun i => (m, (G ++ [g]).toArray.map (·.getD i 0))
  for r in [:height] do
    match rows[r]!.2.findIdx? (· ≠ 0) with
    | some column => if column = m then failure else rows := rows.pivot r column
    | none => pure ()
  repeat
    let some (_, r) := (rows.zipIdx.filter (·.1.2[m]! < 0)).getMax? (fun a b => b.1.1 < a.1.1) | break
    let column ← rows[r]!.2.findIdx? (· < 0)
    if column = m then failure
    rows := rows.pivot r column
  return (List.range m).map fun column => (rows.find? (·.1 = column)).elim 0 (·.2[m]!)

def redundant (G : List Vec) (g : Vec) : Bool := (guessWeights G g).any fun weights =>
  weights.all (0 ≤ ·) && (sub g (addAll ((weights.zip G).map fun w => scale w.1 w.2))).all (· = 0)

def prune (kept : List Vec) : List Vec → List Vec
  | [] => kept
  | g :: rest => if redundant (kept ++ rest) g then prune kept rest else prune (g :: kept) rest

/-- Keeps the numbers small. -/
def normalize (g : Vec) : Vec := match g.find? (· ≠ 0) with
  | some a => if 0 < a.abs⁻¹ then scale a.abs⁻¹ g else g
  | none => g

def crossings (G : List Vec) (h : Vec) : List Vec := (G.filter (0 < dot h ·)).flatMap fun a =>
  (G.filter (dot h · < 0)).map fun b => normalize (add (scale (-dot h b) a) (scale (dot h a) b))

/-- Generators for the part of the cone where `h` is not negative. -/
def cut (G : List Vec) (h : Vec) : List Vec :=
  let added := crossings G h
  let all := added ++ G.filter (0 ≤ dot h ·)
  if added.isEmpty then all else prune [] all

/-- Which of the walls `g` lies on, as bits. -/
def tightAt (walls : List Vec) (g : Vec) : Nat := walls.foldl (fun bits h => 2 * bits + (dot h g == 0).toNat) 0

/-- As `cut`, but quicker if the walls are those of the cone and it holds no line. It guesses that only the crossings of
edges are needed. Each other one must then be a combination of what is left of the face that it lies in. -/
def cutAlong (walls G : List Vec) (h : Vec) : List Vec :=
  let tight := G.map fun g => (g, tightAt walls g)
  let guess := G.filter (0 ≤ dot h ·) ++ (tight.filter (0 < dot h ·.1)).flatMap fun a =>
    (tight.filter (dot h ·.1 < 0)).flatMap fun b =>
      let common := a.2 &&& b.2
      if tight.countP (·.2 &&& common == common) ≤ 2 then crossings [a.1, b.1] h else []
  let placed := guess.map fun g => (g, tightAt walls g)
  if (crossings G h).all fun g => guess.contains g ||
    let own := tightAt walls g
    redundant ((placed.filter (·.2 &&& own == own)).map (·.1)) g
  then guess else cut G h

end Lovasz.Kernel
