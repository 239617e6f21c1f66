import Kernel.Formulas
import Lean.Data.Json.Parser
import Lean.Data.Json.Printer
import Std.Data.HashSet
/-!
The JSON values that both programs read: exact numbers, reports, labels and families. A reader refuses what it does not
understand, and says where.
-/
namespace Lovasz.Read
open Lean Kernel
variable {α : Type}

abbrev Reader (α : Type) := Json → Except String α

def expected (what : String) (json : Json) : Except String α :=
  let text := json.compress
  throw s!"expected {what}, found {if text.length ≤ 60 then text else (text.take 60).toString ++ "..."}"

def within (place : String) (result : Except String α) : Except String α := result.mapError (s!"{place}: {·}")

/-- Lean's parser keeps one of two equal keys, and a person who reads the file may go by the other. So this goes through
the text again, with the keys so far of each object that is open. A key is the last string before a colon. -/
def parseJson (text : String) : Except String Json := do
  let json ← within "not JSON" (Json.parse text)
  let mut objects : List (Std.HashSet String) := []
  let mut literal := ""
  let mut inString := false
  let mut escaped := false
  for c in text do
    if inString then
      literal := literal.push c
      inString := escaped || c != '"'
      escaped := !escaped && c == '\\'
    else if c == '"' then
      literal := "\""
      inString := true
    else if c == '{' then objects := {} :: objects
    else if c == '}' then objects := objects.tail
    else if c == ':' then
      let key := (← Json.parse literal).compress
      if (objects.headD {}).contains key then throw s!"the key {key} stands twice in one object"
      objects := objects.modifyHead (·.insert key)
  return json

def string : Reader String
  | .str text => pure text
  | json => expected "a string" json

def integer (least most : Nat) : Reader Nat := fun json =>
  match json.getNat? with
  | .ok n => if least ≤ n ∧ n ≤ most then pure n else expected s!"an integer from {least} to {most}" json
  | .error _ => expected "an integer that is not negative" json

def index : Reader Nat := integer 0 (2 ^ 32)

def number : Reader Rat := fun json => do
  let digits (text : String) := if text.all Char.isDigit then text.toNat? else none
  let parse (text : String) : Option Rat :=
    match (text.splitOn "/").map digits with
    | [some a] => some a
    | [some a, some b] => if b = 0 then none else some (mkRat a b)
    | _ => none
  let value := match json with
    | .str text => if text.startsWith "-" then (parse (text.drop 1).toString).map (-·) else parse text
    | _ => none
  value.elim (expected "a number in a string, such as \"-3/4\"" json) pure

def list (item : Reader α) : Reader (List α)
  | .arr items => items.toList.zipIdx.mapM fun (json, i) => (item json).mapError (s!"entry {i}: {·}")
  | json => expected "an array" json

def vector (n : Nat) (item : Reader α) : Reader (Vector α n) := fun json => do
  let items := (← list item json).toArray
  if h : items.size = n then pure ⟨items, h⟩ else throw s!"expected {n} entries, found {items.size}"

def numbers (n : Nat) : Reader (Fin n → Rat) := fun json => (vector n number json).map (·.get)

/-- Refuses other keys, since a misspelt one would silently change the problem. -/
def only (keys : List String) : Reader Unit
  | .obj fields => fields.toList.forM fun (key, _) => unless key ∈ keys do throw s!"unknown key \"{key}\""
  | json => expected "an object" json

def has (json : Json) (key : String) : Bool := (json.getObjVal? key).isOk

def field (json : Json) (key : String) (reader : Reader α) (default : Option α := none) : Except String α :=
  match json.getObjVal? key with
  | .ok value => within key (reader value)
  | .error _ => default.elim (throw s!"\"{key}\" is missing") pure

def optional (json : Json) (key : String) (reader : Reader α) : Except String (Option α) :=
  field json key (fun json => some <$> reader json) (some none)

def flag : Reader Bool
  | .bool value => pure value
  | json => expected "true or false" json

def report (k : Nat) : Reader (Report k) := fun json => do
  let signs := (← string json).toList.toArray
  unless signs.size = k ∧ signs.all (· ∈ ['+', '0', '-']) do expected s!"{k} characters from +0-" json
  pure fun i => if signs[i]! = '0' then none else some (signs[i]! = '+')

def label (k : Nat) : Reader (Label k) := fun json => do
  let v ← report k json
  unless ∀ i, (v i).isSome do expected "a label, which has no 0" json
  pure fun i => v i = some true

/-- Coordinate `i` is bit `i`. -/
def bits {k : Nat} (S : Subset k) : Nat := Fin.foldr k (fun i higher => 2 * higher + (S i).toNat) 0
def ofBits (k index : Nat) : Subset k := fun i => index.testBit i

def sameFamily {k : Nat} (f g : Family Rat k) : Bool := (labels k).all fun y => (labels k).all fun S => f y S = g y S

def family (k : Nat) : Reader (Family Rat k)
  | .str "jaccard" =>
    if 8 < k then pure jaccard else
      let tables := (Array.range (2 ^ k)).map fun y => (Array.range (2 ^ k)).map fun S =>
        jaccard (ofBits k y) (ofBits k S)
      pure fun y S => tables[bits y]![bits S]!
  | json => do
    let names := (List.range (2 ^ k)).map fun y => spell (Label.report (ofBits k y))
    only names json
    let tables := (← names.mapM (field json · (vector (2 ^ k) number))).toArray
    pure fun y S => tables[bits y]![bits S]!

end Lovasz.Read
