/** For a page at which its reader is already waiting. */

import { offerNotifications } from "../notifications/offer.js";

offerNotifications();
